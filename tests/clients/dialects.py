"""The providers' wire formats, as far as the clients need them."""

import json
import shlex
import uuid

from tests.clients.actions import Call, Look, Replace, Say, Shell, Write

INPUT_TOKENS, OUTPUT_TOKENS = 1000, 50


def strings(value):
    if isinstance(value, str):
        return value
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return "\n".join(map(strings, items))


def _id(prefix):
    return f"{prefix}_{uuid.uuid4().hex[:24]}"


def _frames(events):
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


class Anthropic:
    """For Claude Code."""

    @staticmethod
    def split(body):
        """What the model is told, and the tool results."""
        contents = [message["content"] for message in body["messages"] if message["role"] != "assistant"]
        blocks = [
            block for content in contents for block in ([{"text": content}] if isinstance(content, str) else content)
        ]
        results = [strings(block.get("content")) for block in blocks if block.get("type") == "tool_result"]
        return strings([body.get("system"), *(block.get("text") for block in blocks)]), results

    @staticmethod
    def call(action):
        match action:
            case Shell(command):
                return Call("Bash", {"command": command, "description": "Run it"})
            case Write(path, content):
                return Call("Write", {"file_path": path, "content": content})
            case Replace(path, old, new):
                return Call("Edit", {"file_path": path, "old_string": old, "new_string": new})
            case Look(path):
                return Call("Read", {"file_path": path})
        return action

    @classmethod
    def reply(cls, action, body):
        if isinstance(action, Say):
            block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": action.text}, "end_turn"
        else:
            call = cls.call(action)
            block = {"type": "tool_use", "id": _id("toolu"), "name": call.name, "input": {}}
            delta, reason = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}, "tool_use"
        message = {"id": _id("msg"), "type": "message", "role": "assistant", "model": body["model"], "content": []}
        return _frames(
            [
                {
                    "type": "message_start",
                    "message": message | {"usage": {"input_tokens": INPUT_TOKENS, "output_tokens": 1}},
                },
                {"type": "content_block_start", "index": 0, "content_block": block},
                {"type": "content_block_delta", "index": 0, "delta": delta},
                {"type": "content_block_stop", "index": 0},
                {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": OUTPUT_TOKENS}},
                {"type": "message_stop"},
            ]
        )


class OpenAI:
    """For Codex."""

    @staticmethod
    def split(body):
        items = body["input"]
        told = [item.get("content") for item in items if item.get("role") != "assistant"]
        results = [strings(item.get("output")) for item in items if item.get("type", "").endswith("_call_output")]
        return strings([body.get("instructions"), *told]), results

    @staticmethod
    def call(action, body):
        def marked(sign, text):
            return "".join(f"{sign}{line}\n" for line in text.splitlines())

        match action:
            case Shell(command):
                call = Call("exec_command", {"cmd": command, "login": False})
            case Look(path):
                call = Call("exec_command", {"cmd": f"cat {shlex.quote(path)}", "login": False})
            case Write(path, content):
                call = Call(
                    "apply_patch", f"*** Begin Patch\n*** Add File: {path}\n{marked('+', content)}*** End Patch"
                )
            case Replace(path, old, new):
                change = marked("-", old) + marked("+", new)
                call = Call("apply_patch", f"*** Begin Patch\n*** Update File: {path}\n@@\n{change}*** End Patch")
            case _:
                return action
        if any(tool.get("name") == "exec_command" for tool in body.get("tools") or ()):
            return call
        # Most of Codex's models reach their tools through JavaScript.
        return Call("exec", f"text(await tools.{call.name}({json.dumps(call.arguments)}))")

    @classmethod
    def reply(cls, action, body):
        if isinstance(action, Say):
            content = [{"type": "output_text", "text": action.text}]
            item = {"type": "message", "id": _id("msg"), "role": "assistant", "content": content}
        else:
            call = cls.call(action, body)
            item = {"call_id": _id("call"), "name": call.name} | (
                {"namespace": call.namespace} if call.namespace else {}
            )
            if isinstance(call.arguments, str):
                item |= {"type": "custom_tool_call", "input": call.arguments}
            else:
                item |= {"type": "function_call", "arguments": json.dumps(call.arguments)}
        response = {"id": _id("resp")}
        usage = {
            "input_tokens": INPUT_TOKENS,
            "output_tokens": OUTPUT_TOKENS,
            "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
        }
        return _frames(
            [
                {"type": "response.created", "response": response},
                {"type": "response.output_item.done", "item": item},
                {"type": "response.completed", "response": response | {"usage": usage}},
            ]
        )
