"""The historical and observational methods: what commits and transcripts say, with no model."""
