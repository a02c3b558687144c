" Vim syntax for Segue. Made from src/compile/schema*.c by `meson compile -C build reference`.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'segue'

syntax case ignore
syntax match segueOperator '\v\+\=|-\>|\.\.|[=<>|]'
highlight default link segueOperator Operator
syntax match segueSpecial '\v<%(listener\.speed|emitter\.roll|distance|bearing|density|facing|count|speed|roll|age|own)>[./]@!'
highlight default link segueSpecial Special
syntax match segueConstant '\v<%(major[ _-]*pentatonic|minor[ _-]*pentatonic|harmonic[ _-]*minor|steal[ _-]*quietest|melodic[ _-]*minor|natural[ _-]*minor|steal[ _-]*oldest|mixolydian|pentatonic|whole[ _-]*tone|chromatic|direction|same[ _-]*time|location|phrygian|sequence|aeolian|density|locrian|nearest|running|shuffle|dorian|ionian|lydian|marker|random|resume|reverb|blues|false|major|minor|queue|right|start|beat|both|drop|echo|left|none|true|all|bar|end|now|off|yes|2D|3D|no|on)>[./]@!'
highlight default link segueConstant Constant
syntax match segueKeyword '\v<%(per[ _-]*emitter|and|not|by|in|is|or)>[./]@!'
highlight default link segueKeyword Keyword
syntax match segueNumber '\v[-+]?<\d+%(\.\d+)?%(\s*\%|\s*%(frames|beats|frame|bars|beat|bar|bpm|kHz|min|Hz|ct|dB|ms|st|h|s|x)>|>)'
highlight default link segueNumber Number
syntax match segueIdentifier '\v<%(Default[ _-]*Fade[ _-]*Time|Default[ _-]*Volume|Empty[ _-]*Phrases|Audio[ _-]*Folder|Blend[ _-]*Around|Either[ _-]*Order|File[ _-]*Channel|Blend[ _-]*Range|Each[ _-]*Phrase|Same[ _-]*Within|Duck[ _-]*Under|Each[ _-]*Layer|First[ _-]*Beat|Loop[ _-]*Start|Per[ _-]*Letter|Pick[ _-]*Range|Same[ _-]*Count|Track[ _-]*Name|Wait[ _-]*While|Duck[ _-]*Time|Fade[ _-]*Time|High[ _-]*Pass|Interrupt|Pre[ _-]*Delay|When[ _-]*Full|Cooldown|Fade[ _-]*Out|Feedback|Loop[ _-]*End|Low[ _-]*Pass|Priority|Caption|Ceiling|Channel|Choices|Damping|Default|Fade[ _-]*In|Full[ _-]*At|Harmony|Include|Markers|Overlap|Phrases|Reverse|Scatter|Amount|Bridge|Chance|Copies|Effect|Events|Follow|Height|Layers|Length|Linger|Parent|Phrase|Player|Resume|Voices|Volume|Weight|After|Allow|Blend|Decay|Delay|Enter|Event|Every|Files|Glide|Intro|Items|Limit|Meter|Music|Noise|Notes|Order|Pause|Pitch|Range|Scale|Sound|Space|Start|Table|Tempo|Times|Value|Duck|Fall|File|From|Like|Loop|Mode|Near|Next|Pick|Rise|Root|Send|Size|Song|Stop|Tail|Time|Tune|When|Arc|Bus|Dry|End|Far|For|Gap|Pan|At|On|To)\ze\s*%(\+?\=|\[|\{|$)'
highlight default link segueIdentifier Identifier
syntax match segueStructure '\v<%(Transitions|Parameters|Playlists|Loadouts|Fields|Routes|Sounds|Buses|Mixes|Rules|Vibes|BGM)\ze\s*%(\{|#|$)'
highlight default link segueStructure Structure
syntax match segueString '"[^"]*"'
highlight default link segueString String
syntax match segueComment '\v^\s*#.*|\s#\d@!.*'
highlight default link segueComment Comment
