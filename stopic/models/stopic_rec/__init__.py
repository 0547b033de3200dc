"""STopic-Rec: an autoencoder, and topics that words and datasets share."""
