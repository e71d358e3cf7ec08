"""One subpackage a stage: plain typed functions from records to records."""
