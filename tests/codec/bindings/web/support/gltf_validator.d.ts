declare module "gltf-validator" {
    export function validateBytes(
        bytes: Uint8Array,
        options: { maxIssues: number },
    ): Promise<{ issues: { messages: { code: string; severity: number }[] } }>;
}
