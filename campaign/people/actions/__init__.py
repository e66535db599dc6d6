"""The only writers of seats. `seating` holds the rules; the others say who may ask for what."""
