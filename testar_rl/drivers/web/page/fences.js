// Stops what the driver's guard cannot see.

// These would hand over to another program, or stop the page until a person answers.
wrap(window, "print", () => {});
if (window.navigation) {
  on(navigation, "navigate", (event) => {
    if (!/^(https?|file|blob|data|about|javascript):/.test(event.destination.url)) event.preventDefault();
  });
}

// Requests of service workers can only be guarded through CDP.
if (!config.serviceWorkers) wrap(window.ServiceWorkerContainer?.prototype, "register", () => new Promise(() => {}));
