"""Holds lifesh's answers against Golly, Catagolue and published figures."""
