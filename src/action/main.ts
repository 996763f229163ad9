throw new Error('The action is not built yet.');
