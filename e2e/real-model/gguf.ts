// Converts SmolLM2's bfloat16 safetensors to GGUF. llama.cpp's own converter needs PyTorch, and is not packaged with it.
import { closeSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { join } from "node:path";
import { GGMLQuantizationType, type GGUFTypedMetadata, GGUFValueType, serializeGgufMetadata } from "@huggingface/gguf";

export const SOURCE_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

const ALIGNMENT_BYTES = 32;
const TOKEN_TYPES = { normal: 1, control: 3 };
const GGUF_NAMES: Record<string, string> = {
  "model.layers": "blk",
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

interface Tensor {
  name: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

const readJson = <Value>(directory: string, name: string): Value =>
  JSON.parse(readFileSync(join(directory, name), "utf8"));

function readBytes(descriptor: number, position: number, byteCount: number): Buffer {
  const bytes = Buffer.alloc(byteCount);
  readSync(descriptor, bytes, { position });
  return bytes;
}

const encodeUint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const encodeUint64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);

function encodeMetadata(directory: string, config: Record<string, number>, tensorCount: number): Uint8Array {
  const { STRING, UINT32, UINT64, INT32, FLOAT32, BOOL, ARRAY } = GGUFValueType;
  const { model, added_tokens: addedTokens } = readJson<{
    model: { vocab: Record<string, number>; merges: string[] };
    added_tokens: { id: number }[];
  }>(directory, "tokenizer.json");
  const tokens: string[] = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  const tokenTypes = tokens.map(() => TOKEN_TYPES.normal);
  for (const { id } of addedTokens) tokenTypes[id] = TOKEN_TYPES.control;
  const { chat_template: template } = readJson<{ chat_template: string }>(directory, "tokenizer_config.json");
  const fields: [key: string, type: GGUFValueType, value: unknown, subType?: GGUFValueType][] = [
    ["general.architecture", STRING, "llama"],
    ["llama.block_count", UINT32, config.num_hidden_layers],
    ["llama.context_length", UINT32, config.max_position_embeddings],
    ["llama.embedding_length", UINT32, config.hidden_size],
    ["llama.feed_forward_length", UINT32, config.intermediate_size],
    ["llama.attention.head_count", UINT32, config.num_attention_heads],
    ["llama.attention.head_count_kv", UINT32, config.num_key_value_heads],
    ["llama.attention.layer_norm_rms_epsilon", FLOAT32, config.rms_norm_eps],
    ["llama.rope.freq_base", FLOAT32, config.rope_theta],
    ["tokenizer.ggml.model", STRING, "gpt2"],
    ["tokenizer.ggml.pre", STRING, "smollm"],
    ["tokenizer.ggml.tokens", ARRAY, tokens, STRING],
    ["tokenizer.ggml.token_type", ARRAY, tokenTypes, INT32],
    ["tokenizer.ggml.merges", ARRAY, model.merges, STRING],
    ["tokenizer.ggml.bos_token_id", UINT32, config.bos_token_id],
    ["tokenizer.ggml.eos_token_id", UINT32, config.eos_token_id],
    ["tokenizer.ggml.add_bos_token", BOOL, false],
    ["tokenizer.chat_template", STRING, template],
  ];
  const metadata = {
    version: { type: UINT32, value: 3 },
    tensor_count: { type: UINT64, value: BigInt(tensorCount) },
    kv_count: { type: UINT64, value: BigInt(fields.length) },
    ...Object.fromEntries(fields.map(([key, type, value, subType]) => [key, { type, value, subType }])),
  };
  // The tensor descriptions follow without padding.
  return serializeGgufMetadata(metadata as GGUFTypedMetadata, { alignment: 1 });
}

/** Every tensor of SmolLM2 is a multiple of `ALIGNMENT_BYTES` long, so none needs padding. */
function encodeTensorDescriptions(tensors: Tensor[]): Buffer[] {
  let offset = 0;
  return tensors.flatMap(({ name, shape, data_offsets: [start, end] }) => {
    const ggufName = Object.entries(GGUF_NAMES).reduce((text, [from, to]) => text.replace(from, to), name);
    const isVector = shape.length === 1;
    const description = [
      encodeUint64(ggufName.length),
      Buffer.from(ggufName),
      encodeUint32(shape.length),
      ...shape.toReversed().map(encodeUint64),
      encodeUint32(isVector ? GGMLQuantizationType.F32 : GGMLQuantizationType.BF16),
      encodeUint64(offset),
    ];
    offset += (end - start) * (isVector ? 2 : 1);
    return description;
  });
}

/** llama.cpp needs vectors as float32, and the two halves of each query and key head interleaved. */
function convertTensor({ name, shape }: Tensor, bytes: Buffer, headSize: number): Uint8Array {
  const [rowCount = 0] = shape;
  if (shape.length === 1)
    return new Uint8Array(
      Uint32Array.from({ length: rowCount }, (_, index) => bytes.readUInt16LE(index * 2) << 16).buffer,
    );
  if (!/[qk]_proj/.test(name)) return bytes;
  const rowBytes = bytes.length / rowCount;
  return Buffer.concat(
    Array.from({ length: rowCount }, (_, row) => {
      const rowInHead = row % headSize;
      const sourceRow = row - rowInHead + (rowInHead >> 1) + (rowInHead % 2) * (headSize / 2);
      return bytes.subarray(sourceRow * rowBytes, (sourceRow + 1) * rowBytes);
    }),
  );
}

/** `directory` contains `SOURCE_FILES`. With `layerCount`, the later layers are omitted. */
export function convertToGguf(directory: string, outputPath: string, layerCount = Infinity): void {
  using cleanup = new DisposableStack();
  const input = cleanup.adopt(openSync(join(directory, "model.safetensors"), "r"), closeSync);
  const output = cleanup.adopt(openSync(outputPath, "w"), closeSync);
  const indexBytes = readBytes(input, 0, 8).readUInt32LE();
  const index: Record<string, Tensor> = JSON.parse(readBytes(input, 8, indexBytes).toString());
  const tensors = Object.entries(index)
    .flatMap(([name, tensor]) => (tensor.shape ? { ...tensor, name } : []))
    .filter(({ name }) => Number(name.match(/^model\.layers\.(\d+)/)?.[1] ?? 0) < layerCount);
  const config = readJson<Record<string, number>>(directory, "config.json");
  config.num_hidden_layers = Math.min(Number(config.num_hidden_layers), layerCount);
  const header = Buffer.concat([
    encodeMetadata(directory, config, tensors.length),
    ...encodeTensorDescriptions(tensors),
  ]);
  writeSync(output, Buffer.concat([header], Math.ceil(header.length / ALIGNMENT_BYTES) * ALIGNMENT_BYTES));
  const headSize = Number(config.hidden_size) / Number(config.num_attention_heads);
  for (const tensor of tensors) {
    const [start, end] = tensor.data_offsets;
    writeSync(output, convertTensor(tensor, readBytes(input, 8 + indexBytes + start, end - start), headSize));
  }
}
