"""A whole experiment in an address. The server stores nothing."""

import base64
import io
import ipaddress
import re
import zlib
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from ..core.errors import InputError
from ..library.experiment import Experiment
from ..tables import MAX_BYTES
from .document import NEWER, compact, from_json, to_dict
from .schema import VERSION

PARAMETER = "lab"
MAX_TOKEN = 1_000_000
MAX_IN_CHAT = 2_000
MAX_ON_PROJECTOR = 858  # fills a QR code of 97 squares a side: 7 pixels each, on a screen 768 high

# Text that the compressor may refer to, which is what makes links short. A released link can only be
# unpacked with exactly its version's bytes: never edit them.
_FIRST_PHRASES = (
    b'"sigmoid""tanh""linear""relu""negative""target""gradient""all""sum""shuffle""random-mistake""uniform"'
    b'"normal""fixed""standard""minmax""averaged""squares","products","radius","sines"'
    b'"overlap""circle""moons""cloud""workbook""three-points""iris""penguins"'
    b'"activation":"sign","at_zero":"neither""at_zero":null,"weights":"zeros""scale":"none""keep":"last"'
    b'"data":{"features":["x1","x2"],"label":"output","classes":[0,1],"drawn":true,"drawn":false,'
    b'"row_numbers":[[1,]],"codes":[0,0,0,1,1,1],"columns":[['
    b'{"format":"perceptron-lab","version":1,"title":"","note":"","hide_controls":false,"settings":'
    b'{"activation":"step","at_zero":"positive","dead_band":0.0,"update":"error","rate":0.1,"batch":1,'
    b'"reduce":"mean","order":"file","weights":"symmetric","bias":null,"bias_mode":"learned","epochs":1000,'
    b'"scale":"auto","seed":0,"keep":"best","lift":[],"holdout":0.0},'
    b'"moment":{"unit":0,"step":0,"look":0,"picture":"","camera":[]},'
    b'"example":{"name":"blobs","size":30,"noise":0.25,"seed":0}}'
)
_PHRASES = {
    1: _FIRST_PHRASES,
    2: b'"bipolar-sigmoid""softmax""regress""spirals""classes":[],"codes":[],"outputs":["y"],"targets":[['
    b',"hidden":[4],"hidden_activation":"tanh","task":"classify","optimizer":"sgd""optimizer":"adam",'
    b'"momentum":0.0,"l1":0.0,"l2":0.0,"final_rate":null,"updates":null,"goal_loss":0.01}'
    b',"overlay":true},"board":[[-5.0,5.0],[-5.0,5.0]],"data":{'
    + _FIRST_PHRASES.replace(b'"version":1', b'"version":2'),
}
# Chat programs treat punctuation as markup or as the link's end, so a token has letters and digits only.
_ESCAPES = (("Z", "Z0"), ("+", "Z1"), ("/", "Z2"))

_CUT_OFF = "This link is cut off. Copy all of it, or ask for the experiment file instead."
_EDITED = "This link was changed or damaged on its way. Ask for it again."
_TOO_LARGE = "This experiment is too large for a link. Share the experiment file (.json) instead."


@dataclass(frozen=True)
class Link:
    url: str
    local_only: bool  # it points at this computer, so it opens nowhere else

    @property
    def too_long_for_chat(self) -> bool:
        return len(self.url) > MAX_IN_CHAT

    @property
    def too_dense_for_projector(self) -> bool:
        return len(self.url) > MAX_ON_PROJECTOR

    def qr_svg(self) -> str | None:
        """A QR code that scales to its container, or None when the link doesn't fit one."""
        import segno

        try:
            code = segno.make_qr(self.url, error="L")
        except segno.DataOverflowError:
            return None
        picture = io.BytesIO()
        code.save(
            picture, kind="svg", xmldecl=False, omitsize=True, light="#fff", title="QR code of the link"
        )
        return picture.getvalue().decode()


def make_link(experiment: Experiment, base: str) -> Link:
    """`base` is the address of any page of the app. Its query and fragment are dropped."""
    try:
        parts = urlsplit(base.strip())
    except ValueError:
        parts = urlsplit("")
    if (
        parts.scheme not in ("http", "https")
        or not parts.hostname
        or re.search(r"[\0- \x7f-\x9f\ud800-\udfff]", base.strip())
    ):
        raise InputError("The app's address must look like https://example.org/ or http://127.0.0.1:8501/.")
    host = parts.netloc.rpartition("@")[2]  # without any user name and password
    # A browser never sends the fragment, so the rows reach no proxy and no log.
    url = f"{parts.scheme}://{host}{parts.path or '/'}#{PARAMETER}={make_token(experiment)}"
    return Link(url, _is_this_computer(parts.hostname))


def make_token(experiment: Experiment) -> str:
    """The version's digit, then a checksum and the deflated document."""
    document = compact(to_dict(experiment)).encode()
    if len(document) > MAX_BYTES:
        raise InputError(_TOO_LARGE)
    packer = zlib.compressobj(wbits=-15, zdict=_PHRASES[VERSION])
    packed = _checksum(document)
    for first in range(0, len(document), MAX_TOKEN):
        packed += packer.compress(document[first : first + MAX_TOKEN])
        if len(packed) > MAX_TOKEN:
            raise InputError(_TOO_LARGE)
    token = f"{VERSION}{_to_letters(packed + packer.flush())}"
    if len(token) > MAX_TOKEN:
        raise InputError(_TOO_LARGE)
    return token


def read_link(url: str) -> Experiment:
    address, _, fragment = url.partition("#")
    for part in (fragment, address.partition("?")[2]):
        if tokens := parse_qs(part, keep_blank_values=True).get(PARAMETER):
            return read_token(tokens[-1])
    raise InputError("This link holds no experiment. It may be cut off.")


def read_token(token: str) -> Experiment:
    token = "".join(token.split()).rstrip(".,;:!?)]>'\"")  # as mail and chat programs leave it
    if len(token) > MAX_TOKEN:
        raise InputError("This link is longer than 1 MB, the most that can be opened.")
    if not token:
        raise InputError(_CUT_OFF)
    if not re.fullmatch(r"[1-9][A-Za-z0-9]*", token):
        raise InputError(_EDITED)
    if int(token[0]) > VERSION:
        raise InputError(f"This link {NEWER}")
    packed = _from_letters(token[1:])
    unpacker = zlib.decompressobj(wbits=-15, zdict=_PHRASES[int(token[0])])
    try:
        document = unpacker.decompress(packed[4:], MAX_BYTES + 1)
    except zlib.error:
        raise InputError(_EDITED) from None
    if len(document) > MAX_BYTES:
        raise InputError(f"This link unpacks to more than {MAX_BYTES >> 20} MB, the most that can be opened.")
    if not unpacker.eof:
        raise InputError(_CUT_OFF)
    if unpacker.unused_data or packed[:4] != _checksum(document):
        raise InputError(_EDITED)
    return from_json(document)


def _checksum(document: bytes) -> bytes:
    return zlib.crc32(document).to_bytes(4)


def _to_letters(packed: bytes) -> str:
    letters = base64.b64encode(packed).decode().rstrip("=")
    for plain, escaped in _ESCAPES:
        letters = letters.replace(plain, escaped)
    return letters


def _from_letters(letters: str) -> bytes:
    letters = letters.removesuffix("Z")  # half an escape: the link was cut here
    for plain, escaped in reversed(_ESCAPES):
        letters = letters.replace(escaped, plain)
    whole_bytes = len(letters) - (len(letters) % 4 == 1)
    return base64.b64decode(letters[:whole_bytes] + "==")


def _is_this_computer(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
