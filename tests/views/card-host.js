// A chat's side of MCP Apps, on the official bridge. It is bundled and runs in the page.
import {
  AppBridge,
  PostMessageTransport,
} from "../../ui/node_modules/@modelcontextprotocol/ext-apps/dist/src/app-bridge.js";

window.mountCard = async ({ input, result, hostContext }) => {
  const frame = Object.assign(document.createElement("iframe"), { title: "Card", width: "100%" });
  frame.sandbox = "allow-scripts";
  frame.style.border = 0;
  document.body.append(frame);
  const bridge = new AppBridge(null, { name: "test-chat", version: "1" }, { serverTools: {} }, { hostContext });
  bridge.oncalltool = (call) => window.callTool(call);
  bridge.onrequestdisplaymode = async ({ mode }) => ({ mode: await window.grant(mode) });
  bridge.onsizechange = ({ height }) => (frame.height = height);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.src = "http://card.localhost/";
  window.bridge = bridge;
};
