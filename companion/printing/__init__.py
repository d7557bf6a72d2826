"""Boards, pieces and cards as PDF files, and the codes that are printed on cards."""
