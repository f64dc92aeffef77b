"""The pages of poets, poems and collections, and of importing and exporting them."""
