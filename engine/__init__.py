"""The chatbot engine: a corpus goes in, a bundle comes out, and a bot serves it. No Django."""
