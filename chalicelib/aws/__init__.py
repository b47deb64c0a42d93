"""Packaging for Lambda, and deploying the stack."""
