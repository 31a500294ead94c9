// Requests to the server.

/** A failed request. `lasting` is false if the same request may well succeed later. */
export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
    this.lasting = status >= 400 && status < 500;
  }
}

/** Posts an object as JSON, or a file as it is. The answer is JSON, or else a Blob. */
export async function post(route, data, signal) {
  const isFile = data instanceof Blob;
  let response, answer;
  try {
    response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? data : JSON.stringify(data),
      signal,
    });
    const isJson = response.headers.get("Content-Type") === "application/json";
    answer = await (isJson ? response.json() : response.blob());
  } catch (error) {
    signal?.throwIfAborted();
    throw new ApiError(error.message, 0);
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new ApiError(answer.message ?? response.statusText, response.status);
  return answer;
}

/** Posts until the server answers. That is safe, since no request changes anything there. */
export async function postPatiently(route, data, signal, onDelay) {
  for (let pause = 500; ; pause = Math.min(2 * pause, 3000)) {
    try {
      return await post(route, data, signal);
    } catch (error) {
      if (!(error instanceof ApiError) || error.lasting) throw error;
      onDelay(error);
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}
