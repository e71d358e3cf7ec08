"""The suite in TypeScript."""
