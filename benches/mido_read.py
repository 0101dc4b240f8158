"""Prints what mido finds in a MIDI file, as JSON: its notes, and its length in seconds."""

import json
import sys

import mido

song = mido.MidiFile(sys.argv[1])
notes = sum(message.type == "note_on" for message in song)
print(json.dumps({"notes": notes, "duration": song.length}))
