"""What the server benchmarks share. All their load goes to servers that they start, on loopback."""
