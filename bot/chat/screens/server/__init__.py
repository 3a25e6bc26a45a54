"""The screens of a whole server: settings, admins' questions and tournaments."""
