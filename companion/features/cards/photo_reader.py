"""Reading a card's code from a photo."""

from io import BytesIO

from companion.content.images import normalise_image
from companion.errors import UserError
from companion.printing.codes import code_in


def code_in_photo(photo: bytes) -> str:
    import zxingcpp
    from PIL import Image, ImageFilter

    grey = Image.open(BytesIO(normalise_image(photo, name="That photo"))).convert("L")
    # Sharpening rescues a photo taken too close to focus, and smoothing a grainy one.
    for cure in (None, ImageFilter.UnsharpMask(5, 250, 0), ImageFilter.GaussianBlur(1.5)):
        picture = grey.filter(cure) if cure else grey
        if found := [s for s in zxingcpp.read_barcodes(picture) if s.format == zxingcpp.BarcodeFormat.QRCode]:
            break
    else:
        raise UserError("No QR code shows in that photo. Hold the card flat in good light, or type its code.")
    codes = {code for symbol in found if (code := code_in(symbol.text))}
    if not codes:
        raise UserError("That QR code is not a card's. Photograph the one on the card's face.")
    if len(codes) > 1:
        raise UserError("That photo shows more than one card. Photograph one at a time.")
    return codes.pop()
