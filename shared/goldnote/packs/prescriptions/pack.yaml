name: prescriptions
title: Prescriptions
description: The drugs that a patient takes now, each with its dose, unit, frequency and directions.
labelled_by: Synthetic text, model-labelled.
generated: 7000
