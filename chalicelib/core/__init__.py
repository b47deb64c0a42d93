"""What every layer shares: values, refusals, versions, names and wording. Pure."""
