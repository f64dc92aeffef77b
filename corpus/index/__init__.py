"""The vectors in pgvector: how they are built, versioned and searched. All vector SQL is here."""
