"""The vocabulary as records, with errors, configuration and the workspace. No Prefect, no Playwright."""
