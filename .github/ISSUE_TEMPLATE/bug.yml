name: Bug
description: Something does not work as the docs say. For a security fault, see SECURITY.md.
labels: [bug]
body:
  - type: textarea
    id: steps
    attributes:
      label: What did you do?
      description: A small page and a flow file that show it are best. Issues are public, so leave out private data.
    validations:
      required: true
  - type: textarea
    id: result
    attributes:
      label: What happened, and what did you expect?
      description: Paste Heal's whole message.
    validations:
      required: true
  - type: dropdown
    id: way
    attributes:
      label: How do you use Heal?
      multiple: true
      options:
        - The bookmarklet
        - The script tag or the runner page
        - The heal command
        - An agent, over MCP or HTTP
        - The Vite plugin
        - Playwright Test or web-test-runner
  - type: textarea
    id: versions
    attributes:
      label: Versions
      description: Of Heal, the browser and the system. Add the output of "npx heal doctor" if you use the command.
    validations:
      required: true
