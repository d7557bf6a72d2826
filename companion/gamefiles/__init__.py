"""What an editor of data games needs: reading, checking, analysing, trying, saving and sharing them."""
