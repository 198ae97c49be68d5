"""Run a trained model, with onnxruntime and no server.

    graphs = Model(Path("letters-7")).predict(["Lamotrigine 75 mg twice a day."])

A folder holds JSON, NumPy arrays and ONNX graphs. Nothing in it is a pickle.
"""

from goldnote.model.model import Model

__all__ = ["Model"]
