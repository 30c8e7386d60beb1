"""Any mix of files as one corpus."""
