"""The language server: `rulewright.assist`, in the terms of the Language Server Protocol."""
