"""For an interface engine: one result over MLLP, and its acknowledgement.

python examples/send_hl7.py HOST PORT
"""

import socket
import sys

SEGMENTS = [
    r"MSH|^~\&|RIS|GENERAL|GOLDNOTE||20260301120000||ORU^R01|42|P|2.5",
    "PID|1||17^^^GENERAL^MR",
    "OBR|1||A100|71020^Chest X-ray|||202603011030",
    r"OBX|1|FT|REPORT||Small left effusion.\.br\No pneumothorax.||||||F",
]

with socket.create_connection((sys.argv[1], int(sys.argv[2])), timeout=60) as connection:
    connection.sendall(b"\x0b" + "\r".join(SEGMENTS).encode() + b"\r\x1c\r")
    answer = b""
    while not answer.endswith(b"\x1c\r") and (more := connection.recv(4096)):
        answer += more
print(answer.decode().split("\r")[1])
