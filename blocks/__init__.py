"""Prefect blocks for outside services. A block never grants writes."""
