"""The server that gives Claude our commands as tools: the protocol, and the tools themselves."""
