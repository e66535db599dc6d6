"""A province war's battles: briefing, ambush, report and result."""
