"""What happens to one campaign, and the view of it that users get. All of it is synchronous, and saves nothing."""
