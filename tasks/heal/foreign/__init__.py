"""Repairs locators in hand-written Playwright tests."""
