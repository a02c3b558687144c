core_sources += files('bank.c', 'condition.c', 'selection.c', 'tempo.c', 'treatment.c', 'value.c')
