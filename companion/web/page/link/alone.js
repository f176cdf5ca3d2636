export { connect } from "./host.js";
