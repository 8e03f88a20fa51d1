"""Writes Perfetto's protobuf, with the field numbers of its .proto files."""

import struct

BEGIN, END, INSTANT, COUNTER = 1, 2, 3, 4
CLEARED, NEEDS_STATE = 1, 2


def varint(value):
    value &= 2 ** 64 - 1
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def field(number, value):
    """A whole number, a double, text or bytes. A list repeats the field, and None leaves it out."""
    if value is None or isinstance(value, list):
        return b"".join(field(number, each) for each in value or [])
    if isinstance(value, float):
        return varint(number << 3 | 1) + struct.pack("<d", value)
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    value = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(value)) + value


def message(**fields):
    """Each keyword is an underscore and a field's number."""
    return b"".join(field(int(key[1:]), value) for key, value in fields.items())


def packed(numbers):
    return b"".join(map(varint, numbers))


def packet(time=None, sequence=1, flags=None, **fields):
    return field(1, message(_8=time, _10=sequence, _13=flags, **fields))


def event(time, kind, name=None, track=None, sequence=1, outer=None, **fields):
    return packet(time, sequence, _11=message(_9=kind, _23=name, _11=track, **fields),
                  **(outer or {}))


def span(start, end, name, track, **fields):
    return event(start, BEGIN, name, track, **fields) + event(end, END, None, track)


def legacy(time, phase, name=None, sequence=1, inner=None, **fields):
    return event(time, None, name, None, sequence, _6=message(_2=ord(phase), **(inner or {})),
                 **fields)


def track(uuid, name=None, parent=None, sequence=1, **fields):
    return packet(None, sequence, _60=message(_1=uuid, _2=name, _5=parent, **fields))


def thread(uuid, pid, tid, name=None, sequence=1, **fields):
    return track(uuid, sequence=sequence, _4=message(_1=pid, _2=tid, _5=name), **fields)


def process(uuid, pid, name):
    return track(uuid, _3=message(_1=pid, _6=name))


def snapshot(*clocks, primary=None, sequence=1):
    """Each clock is an id and a reading, and perhaps whether it is incremental, and its unit."""
    return packet(None, sequence, _6=message(_2=primary, _1=[
        message(**{f"_{i + 1}": value for i, value in enumerate(clock)}) for clock in clocks]))


def flows(number, *ids):
    return {f"_{number}": struct.pack(f"<{len(ids)}Q", *ids)}


def kernel(time, tid, number, **fields):
    return message(_1=time, _2=tid, **{f"_{number}": message(**fields)})


def marker(time, tid, text):
    return kernel(time, tid, 3, _2=text + "\n")


def switch(time, tid, state, next_tid):
    return kernel(time, tid, 4, _1=f"t{tid}", _2=tid, _4=state, _5=f"t{next_tid}", _6=next_tid)


def bundle(cpu, *events, **fields):
    return packet(_1=message(_1=cpu, _2=list(events), **fields))
