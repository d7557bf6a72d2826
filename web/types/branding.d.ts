// Generated from companion/features/branding. Change the Python, then run `make types`.

export interface Branding {
  title: string;
  logo: string;
  colour: string;
  accent: string;
  link: string;
}

export interface BrandingView {
  chosen: Branding;
  palette: Palette;
  qr: Qr | null;
}

export interface Palette {
  banner: string;
  on_banner: string;
  heading: string;
  button: string;
}

export interface Qr {
  size: number;
  path: string;
}
