test_programs += {
  'geometry': files('geometry.c'),
  'world_emitters': files('emitters.c', 'observer.c'),
  'world_fields': files('fields.c', 'observer.c'),
  'world_budget': files('budget.c', 'observer.c'),
  'world_move_many': files('move_many.c'),
  'world_random': files('random.c', 'observer.c'),
}
