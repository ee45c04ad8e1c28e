// The scripts here are joined into one, so tsc checks their names and eslint does not. Debian's three.js has no types.
declare const THREE: any;
