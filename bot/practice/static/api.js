// Talks to the practice table. A failure is thrown as an Error whose message is for the user.

export async function get(path) {
  return answer(fetch(`/api/${path}`));
}

export async function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return answer(fetch(`/api/${path}`, { method: "POST", headers, body: JSON.stringify(body) }));
}

export function asUpload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Attach it again.`));
    reader.readAsDataURL(file);
  });
}

async function answer(request) {
  const response = await request.catch(() => null);
  document.getElementById("stopped").hidden = response !== null;
  if (!response) throw new Error("The practice table did not answer.");
  if (response.ok) return response.json();
  const { hint } = await response.json().catch(() => ({}));
  throw new Error(hint ?? "Something went wrong. The terminal says what.");
}
