"""The only writers of a campaign's set-up. `editing` says what they all have in common."""
