"""What every stage needs: places in the source, diagnostics, numbers and limits."""
