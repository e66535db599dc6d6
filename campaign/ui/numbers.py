def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"
