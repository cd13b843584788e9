"""What the rules can say of themselves: displays, refusals, and what the options switch off."""
