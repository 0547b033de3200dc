"""A pretrained sentence encoder: texts in, unit vectors out."""
