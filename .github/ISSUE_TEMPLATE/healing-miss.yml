name: Healing miss
description: Heal picked the wrong element, or refused one that it should have found.
labels: [healing]
body:
  - type: dropdown
    id: kind
    attributes:
      label: What did Heal do?
      options:
        - It used the wrong element, and the run passed
        - It used the wrong element, and the run failed later
        - It refused an element that was there
        - It healed a step although nothing had changed
    validations:
      required: true
  - type: textarea
    id: change
    attributes:
      label: What changed in the app?
      description: Say which element is the right one. Its HTML before and after helps most.
    validations:
      required: true
  - type: textarea
    id: file
    attributes:
      label: The miss file
      description: >
        Open the step in the run's report, press "Report a healing miss", and drop the file here. It keeps tags, roles
        and class names, and replaces every other word. Issues are public, so read it first.
  - type: input
    id: versions
    attributes:
      label: Versions
      description: Of Heal and the browser, and the app's UI library if it has one.
    validations:
      required: true
