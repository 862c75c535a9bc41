package io.github.cameldelta.load;

/** What the loads of one loader work with. */
record LoadTools(StagedFiles files, LoadStatements statements, ScratchTables scratchTables) {}
