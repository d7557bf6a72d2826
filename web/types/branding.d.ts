// Generated from companion/features/branding. Change the Python, then run `make types`.

export interface BrandPalette {
  banner: string;
  on_banner: string;
  heading: string;
  button: string;
}

export interface Branding {
  title: string;
  logo: string;
  colour: string;
  accent: string;
  link: string;
}

export interface BrandingEdition {
  edition: number;
}

export interface BrandingView {
  chosen: Branding;
  palette: BrandPalette;
  qr: Qr | null;
}

export interface Qr {
  size: number;
  path: string;
}
