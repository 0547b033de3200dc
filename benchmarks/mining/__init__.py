"""How well the miner finds usages and new datasets in real papers."""
