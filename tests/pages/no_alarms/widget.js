throw new Error("A third party's script failed");
