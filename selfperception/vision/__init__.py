"""The vision check (AD-722e-2): does a model see in the render what the block says is there?"""
