// A thread that dies before it can take a task.
process.exit(1);
