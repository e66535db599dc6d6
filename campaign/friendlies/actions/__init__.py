"""The only writers of friendlies. Once one is agreed, its battle goes by `battles.actions`."""
