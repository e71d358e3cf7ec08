"""Flows for a team's Prefect server: deployments, watchers, split runs and the shared store."""
