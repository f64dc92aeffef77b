"""What the studio's pages share: playing a form, and drawing what comes of it."""
